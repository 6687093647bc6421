from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "puzzles_app"
    verbose_name = "Puzzles"

    def ready(self) -> None:
        from . import adoption  # noqa: F401 - connects its receiver
