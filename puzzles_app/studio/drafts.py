"""Drafts on the server. A change names the versions that it was made from, and replaces no other."""

import json
import secrets
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..engine.symmetry import Symmetry, pairings
from ..models import Offer, Player, SavedDraft
from ..play import attempts
from ..web import limits, storage
from ..web.database import with_write_lock
from ..web.refusals import Refusal

MOST_DRAFTS = 200
# So many deletions are remembered. A device that has missed more brings the others back.
MOST_DELETED = 200
# For a player.
SAVES = limits.Rate("saves of drafts", 1200, 600, gettext_lazy("Too many saves."))


def kept_by(player: Player | None) -> QuerySet[SavedDraft]:
    return SavedDraft.objects.filter(player=player, content__isnull=False)


@with_write_lock
@transaction.atomic
def save(
    player: Player,
    name: str,
    content: dict[str, Any] | None,
    stamp: str,
    after: Collection[str],
    address: str,
) -> SavedDraft:
    """The draft as it then stands. It keeps its stamp if another device has changed it meanwhile."""
    draft = attempts.lock(player).drafts.filter(name=name).first() or SavedDraft(player=player, name=name)
    if draft.stamp == stamp or (draft.content and draft.stamp not in after):
        return draft
    if content and not draft.content and kept_by(player).count() >= MOST_DRAFTS:
        message = _("You have %(count)s drafts, the most that are kept. Delete some to save this one.")
        raise Refusal(409, "too_many_drafts", message % {"count": MOST_DRAFTS})
    growth = storage.of_text(json.dumps(content)) - (
        storage.of_text(json.dumps(draft.content)) if draft.pk else 0
    )
    storage.spend(max(0, growth), player, address)
    draft.content, draft.stamp, draft.revision = content, stamp, draft.revision + 1
    draft.save()
    if content is None:
        deleted = player.drafts.filter(content__isnull=True).order_by("-changed_at", "-pk")
        player.drafts.filter(pk__in=list(deleted.values_list("pk", flat=True)[MOST_DELETED:])).delete()
    return draft


def without_locks(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(text.strip("#o") for text in cells)


def keep_grid_of(offer: Offer) -> None:
    """Unless its setter has a draft with the same clues."""
    grid = offer.grid
    known = kept_by(offer.setter).values_list("content__cells", flat=True)
    if any(without_locks(cells) == grid.clues for cells in known):
        return
    is_turned = Symmetry.HALF_TURN in pairings(grid.width, grid.height, grid.clue_cells)
    content = {
        "width": grid.width,
        "cells": grid.clues,
        "symmetry": Symmetry.HALF_TURN if is_turned else Symmetry.NONE,
        "title": offer.title,
        "byline": offer.byline,
    }
    offer.setter.drafts.create(name=new_name(), content=content, stamp=new_name(), revision=1)


def new_name() -> str:
    return secrets.token_hex(6)
