"""The queue of puzzles that are offered as dailies."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ..engine.levels import DAILY_LEVELS, Level
from ..engine.studio.review import Check, checklist
from ..models import Offer, Player, Puzzle
from ..studio import closing, mail, offers
from . import pictures
from .setter_puzzles import PlaceForm, own_page, report_scheduled

MOST_NAMED = 30


class AcceptForm(PlaceForm):
    title = forms.CharField(max_length=80, required=False)
    byline = forms.CharField(max_length=80)
    thanks = forms.CharField(
        label="Note",
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="Optional.",
    )


class DeclineForm(forms.Form):
    note = forms.CharField(
        max_length=2000, widget=forms.Textarea({"rows": 4}), help_text="The setter sees it."
    )


class Status(admin.SimpleListFilter):
    title = parameter_name = "status"
    CONDITIONS = {"waiting": Offer.WAITING, "accepted": Q(daily__isnull=False), "declined": Q(declined=True)}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.capitalize()) for name in self.CONDITIONS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Offer]) -> QuerySet[Offer]:
        return queryset.filter(self.CONDITIONS.get(self.value() or "", Q()))


def _checks(offer: Offer) -> list[Check]:
    return checklist(offer.grid, is_logical=True if offer.rung else None)


def _who_has_seen(link: Puzzle, offer: Offer) -> dict[str, Any]:
    players = Player.objects.filter(attempts__puzzle=link).exclude(pk=offer.setter_id).distinct()
    names = players.exclude(user=None).order_by("user__username").values_list("user__username", flat=True)
    return {
        "link": link,
        "is_same": link.fingerprint == offer.fingerprint,
        "count": players.count(),
        "names": names[:MOST_NAMED],
    }


@admin.register(Offer)
class OfferAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "byline", "thumbnail", "level", "missed", "status", "created_at"]
    list_filter = [Status]
    list_per_page = 20
    list_select_related = ["daily"]
    search_fields = ["title", "byline"]
    # Those that wait come first, the oldest at the top.
    ordering = ["declined", F("daily").desc(nulls_first=True), "pk"]  # type: ignore[list-item]

    class Media:
        css = {"all": [*pictures.STYLES, "css/studio/offer.css"]}

    @admin.display(description="Picture")
    def thumbnail(self, offer: Offer) -> str:
        return pictures.thumbnail(offer.grid)

    def level(self, offer: Offer) -> str:
        return offer.level.label

    @admin.display(description="Checklist")
    def missed(self, offer: Offer) -> str:
        missed = [check.text for check in _checks(offer) if check.met is False]
        return f"Not met: {'; '.join(missed)}" if missed else "All met"

    def status(self, offer: Offer) -> str:
        return f"Accepted: {offer.daily}" if offer.daily else "Declined" if offer.declined else "Waiting"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        offer = self.get_object(request, object_id)
        if offer is None:
            raise Http404
        may_decide = self.has_change_permission(request) and request.user.has_perm("puzzles_app.add_puzzle")
        if request.method == "POST" and not may_decide:
            raise PermissionDenied
        level = offer.level if offer.level in DAILY_LEVELS else Level.MIXED
        initial = {"title": offer.title, "byline": offer.byline, "level": level}
        accept = AcceptForm(request.POST if "accept" in request.POST else None, initial=initial)
        decline = DeclineForm(request.POST if "decline" in request.POST else None)
        for form in accept, decline:
            if form.is_valid() and self._decide(request, offer, form):
                return redirect("admin:puzzles_app_offer_changelist")
        page = {
            "title": str(offer),
            "opts": self.opts,
            "media": self.media,
            "offer": offer,
            "status": self.status(offer),
            "picture": pictures.large(offer.grid),
            "solved": pictures.large(offer.grid, offer.solution.replace(".", "o"), "The solution"),
            "checks": _checks(offer),
            "copies": [_who_has_seen(link, offer) for link in closing.links_near(offer.grid)],
            "forms": {"accept": accept, "decline": decline} if may_decide else {},
        }
        return render(
            request, "admin/puzzles_app/offer/decide.html", self.admin_site.each_context(request) | page
        )

    def _decide(self, request: HttpRequest, offer: Offer, form: forms.Form) -> bool:
        data = form.cleaned_data
        try:
            if isinstance(form, AcceptForm):
                offer.title, offer.byline = data["title"], data["byline"]
                with offers.telling_of_undone(own_page(request)):
                    offers.accept(
                        offer, data["date"], Level(data["level"]), data["thanks"], replace=data["replace"]
                    )
            else:
                offers.decline(offer, data["note"])
        except forms.ValidationError as error:
            form.add_error(None, error)
            return False
        self.log_change(request, offer, self.status(offer))
        if offer.daily:
            report_scheduled(request, offer.daily)
        else:
            self.message_user(request, "Declined. The setter can read your note.")
        mail.about_offer(offer, own_page(request))
        return True
