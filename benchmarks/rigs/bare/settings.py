from tapa_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.rigs.bare.urls"
