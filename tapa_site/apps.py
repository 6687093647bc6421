from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "tapa_site"
    verbose_name = "Site"

    def ready(self) -> None:
        # These connect their receivers.
        from . import pruning  # noqa: F401
        from .backups import automatic  # noqa: F401
