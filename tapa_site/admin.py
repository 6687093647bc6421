"""The admin's own name, and the sponsor slot."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.html import format_html

from puzzles_app import days
from puzzles_app.web import uploads

from . import sponsors
from .models import Sponsor

admin.site.site_header = admin.site.site_title = "Tapa admin"

LARGEST_IMAGE_KB = 200
TOO_LARGE = f"This image is larger than {LARGEST_IMAGE_KB} kB."


class SponsorForm(forms.ModelForm):  # type: ignore[type-arg]
    upload = forms.FileField(
        label="New image",
        required=False,
        help_text=f"Optional. PNG, JPEG or WebP, up to {LARGEST_IMAGE_KB} kB. 600 × 240 fills the slot.",
        widget=forms.FileInput({"accept": ",".join(sponsors.SIGNATURES)}),
    )
    remove_image = forms.BooleanField(required=False)

    def clean_upload(self) -> bytes:
        upload = self.cleaned_data["upload"]
        image: bytes = upload.read() if upload else b""
        if len(image) > LARGEST_IMAGE_KB * 1024:
            raise forms.ValidationError(TOO_LARGE)
        if image:
            sponsors.check_image(image)
        return image

    def save(self, commit: bool = True) -> Any:
        if self.cleaned_data["upload"] or self.cleaned_data["remove_image"]:
            self.instance.image = self.cleaned_data["upload"]
        return super().save(commit)


@admin.register(Sponsor)
@method_decorator(uploads.answers_too_large, "add_view")
@method_decorator(uploads.answers_too_large, "change_view")
class SponsorAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SponsorForm
    list_display = ["text", "first_day", "last_day", "is_shown"]
    ordering = ["-first_day", "-pk"]
    readonly_fields = ["picture"]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if uploads.refusal(request):
            messages.error(request, TOO_LARGE)
            context["adminform"].form.initial.update(uploads.typed_fields(request))
        return super().render_change_form(request, context, *args, **options)

    def get_fields(self, request: HttpRequest, obj: Sponsor | None = None) -> list[Any]:
        fields = ["text", "link", "first_day", "last_day"]
        if obj and not self.has_change_permission(request, obj):
            return fields
        return fields + (["picture", "upload", "remove_image"] if obj and obj.image_digest else ["upload"])

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sponsor]:
        return Sponsor.objects.defer("image")

    @admin.display(description="Shown today", boolean=True)
    def is_shown(self, sponsor: Sponsor) -> bool:
        return sponsor == sponsors.on(days.today())

    @admin.display(description="Image")
    def picture(self, sponsor: Sponsor) -> str:
        return format_html('<img src="{}" alt="The sponsor’s image" width="300">', sponsor.image_url)
