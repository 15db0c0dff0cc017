from django.apps import AppConfig


class FilesConfig(AppConfig):
    name = "dedrel_site.files"

    def ready(self) -> None:
        from dedrel_site.files.archives import sections

        sections.register_own()
