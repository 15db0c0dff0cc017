from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from dedrel_site.accounts.models import User
from dedrel_site.accounts.services import issue_sign_in_link


class Command(BaseCommand):
    help = "Print a link that signs USER in once, within an hour."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER", help="the account's username")
        parser.add_argument("--port", type=int, default=8000, help="the server's (default: 8000)")

    def handle(self, *args: Any, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            raise CommandError(f"There are no accounts in {settings.DATA_DIR}. Start shirma first.")
        try:
            user = User.objects.get_by_natural_key(options["user"])
        except User.DoesNotExist:
            hosts = ", ".join(User.objects.filter(can_host=True).values_list("name", flat=True))
            raise CommandError(f"No such user. The GMs here are: {hosts or 'none yet'}.") from None
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{options['port']}"
        self.stdout.write(address + issue_sign_in_link(user, recovers=True))
