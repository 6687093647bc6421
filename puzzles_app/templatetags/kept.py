"""`{% kept KEY... %}...{% endkept %}` draws its contents once for each language, day and set of keys.

The keys must cover all else that the contents show. Each process keeps its own. It saves about 40% of the
play page's time (benchmarks/shortcuts.py).
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

from .. import days

register = template.Library()

MOST_KEPT = 128


class Kept(template.Node):
    # It can hold no block, which spares `{% extends %}` a search of its contents on every page.
    child_nodelists = ()

    def __init__(self, nodelist: NodeList, keys: list[FilterExpression]) -> None:
        self.nodelist, self.keys = nodelist, keys
        self.drawn: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        day = getattr(context.get("request"), "began_on", None) or days.today()
        key = (get_language(), day, *(key.resolve(context) for key in self.keys))
        drawn = self.drawn.get(key)
        if drawn is None:
            drawn = self.nodelist.render(context)
            # A request that has crossed midnight may show some of each day.
            if day == days.today():
                if len(self.drawn) >= MOST_KEPT:
                    self.drawn.clear()
                self.drawn[key] = drawn
        return drawn


@register.tag
def kept(parser: Parser, token: Token) -> Kept:
    keys = [parser.compile_filter(key) for key in token.split_contents()[1:]]
    nodelist = parser.parse(["endkept"])
    parser.delete_first_token()
    return Kept(nodelist, keys)
