import importlib
import pkgutil

from puzzles_app import engine

# Their arguments have only so many values.
FINITE = {"runs", "_picker", "_techniques", "every_clue"}


def test_no_cache_of_the_solvers_or_the_generator_grows_with_the_grids_that_it_meets():
    names = [found.name for found in pkgutil.walk_packages(engine.__path__, f"{engine.__name__}.")]
    modules = [
        importlib.import_module(name) for name in names if not {"hints", "training"} & {*name.split(".")}
    ]
    caches = {value for module in modules for value in vars(module).values() if hasattr(value, "cache_info")}
    assert {cache.__name__ for cache in caches if cache.cache_info().maxsize is None} == FINITE
