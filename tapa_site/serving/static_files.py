"""Static files as `tapa serve` serves them: joined, hashed, compressed and cached for good."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.templatetags.static import static
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Made by `npm run bundle`, and committed so that hosts need no Node.js.
BUNDLE, PLAY_BUNDLE = "bundle.js", "play.js"
# The modules that only a play page names. static/js/main_play.js has them too.
PLAY_MODULES = {"play/page", "challenges/marker", "studio/shared"}


def _tags(name: str) -> set[tuple[str, ...]]:
    """The quoted arguments of each use of a tag in the templates."""
    text = "".join(page.read_text("utf-8") for page in (settings.ASSETS_DIR / "templates").rglob("*.html"))
    uses = re.findall(rf"{{%\s*{name}\s(.*?)%}}", text, re.DOTALL)
    return {tuple(re.findall(r"""["'](.+?)["']""", arguments)) for arguments in uses}


@cache
def _named_alone() -> set[str]:
    return {path for paths in _tags("static") for path in paths}


def joined_path(sheets: Sequence[str]) -> str:
    """As deep as a feature's own sheets, so that a relative `url()` still holds."""
    digest = hashlib.sha256(" ".join(sheets).encode()).hexdigest()[:6]
    return f"css/joined/{sheets[-1].replace('/', '-')}-{digest}.css"


def _is_for_pages(path: str) -> bool:
    """Whether a page asks for this file, and not for the bundle or a joined sheet that holds it."""
    if path.startswith(("css/", "js/")):
        return "/joined/" in path or path in _named_alone()
    return not path.startswith(("admin/", "account/"))


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    @lru_cache(maxsize=1024)  # noqa: B019 - there is one storage, for the life of the process
    def url(self, name: str, force: bool = False) -> str:
        return str(super().url(name, force))

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        for sheets in _tags("styles"):
            path = joined_path(sheets)
            sources = (settings.ASSETS_DIR / "static" / "css" / f"{name}.css" for name in sheets)
            self.delete(path)
            self.save(path, ContentFile(b"".join(source.read_bytes() for source in sources)))
            paths[path] = (self, path)
        yield from super().post_process(paths, **options)

    def compress_files(self, paths: list[str]) -> Iterator[tuple[str, str]]:
        # Compressing the others would add seconds to the first start.
        wanted = {hashed for path, hashed in self.hashed_files.items() if _is_for_pages(path)}
        yield from super().compress_files([path for path in paths if path in wanted])


def are_collected() -> bool:
    return isinstance(staticfiles_storage, Storage)


def page_files() -> list[str]:
    """The address of every static file that the site's pages may ask for."""
    if isinstance(staticfiles_storage, Storage):
        return [static(path) for path in sorted(staticfiles_storage.hashed_files) if _is_for_pages(path)]
    root = settings.ASSETS_DIR / "static"
    return [static(path.relative_to(root).as_posix()) for path in sorted(root.glob("*/**/*.*"))]


def collect() -> None:
    """Collect the files, unless they are as they were last time."""
    digest = hashlib.sha256(
        f"{django.__version__} {sorted(_tags('styles'))} {sorted(_named_alone())}".encode()
    )
    for path in sorted((settings.ASSETS_DIR / "static").rglob("*")):
        if path.is_file():
            digest.update(bytes(path) + path.read_bytes())
    root = Path(settings.STATIC_ROOT)
    stamp = root.with_suffix(".digest")
    if not (root.is_dir() and stamp.exists() and stamp.read_text() == digest.hexdigest()):
        call_command("collectstatic", interactive=False, clear=root.is_dir(), verbosity=0)
        stamp.write_text(digest.hexdigest())
