#!/usr/bin/env python
"""The `tapa` command, for those who expect Django's name for it."""

from tapa_site.cli import main

if __name__ == "__main__":
    main()
