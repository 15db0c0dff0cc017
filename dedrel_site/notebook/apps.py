from django.apps import AppConfig


class NotebookConfig(AppConfig):
    name = "dedrel_site.notebook"

    def ready(self) -> None:
        from dedrel_site.notebook import archive

        archive.register_own()
