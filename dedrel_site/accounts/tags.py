from django import template

from dedrel_site.accounts.addresses import other_ways, reach_of
from dedrel_site.host.environment import lan_addresses

register = template.Library()
register.filter(reach_of)
register.filter(other_ways)
register.simple_tag(lan_addresses)
