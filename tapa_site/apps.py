from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "tapa_site"
    verbose_name = "Site"
