"""`{% kept KEY... %}...{% endkept %}` draws its contents once for each set of keys, in each process.

The keys must cover all that the contents show. Unlike Django's `{% cache %}`, it costs next to nothing.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

register = template.Library()

MOST_KEPT = 128


class Kept(template.Node):
    # It can hold no block, which spares `{% extends %}` a search of its contents on every page.
    child_nodelists = ()

    def __init__(self, nodelist: NodeList, keys: list[FilterExpression]) -> None:
        self.nodelist, self.keys = nodelist, keys
        self.drawn: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = tuple(key.resolve(context) for key in self.keys)
        drawn = self.drawn.get(key)
        if drawn is None:
            if len(self.drawn) >= MOST_KEPT:
                self.drawn.clear()
            drawn = self.drawn[key] = self.nodelist.render(context)
        return drawn


@register.tag
def kept(parser: Parser, token: Token) -> Kept:
    keys = [parser.compile_filter(key) for key in token.split_contents()[1:]]
    nodelist = parser.parse(["endkept"])
    parser.delete_first_token()
    return Kept(nodelist, keys)
