from django.apps import AppConfig
from django.utils import translation

from .engine import language


class PuzzlesConfig(AppConfig):
    name = "puzzles_app"
    verbose_name = "Puzzles"

    def ready(self) -> None:
        from .play import adoption, entrants, packing  # noqa: F401 - connects their receivers
        from .publishing import weighing  # noqa: F401
        from .sets import deleting  # noqa: F401
        from .studio import belongings, closing  # noqa: F401
        from .training import merging, own_stalls  # noqa: F401

        language.use(translation)
