"""Accounts in Django's admin."""

from collections.abc import Iterable
from typing import Any

from allauth.account import admin as allauth_admin  # noqa: F401 - registers what is unregistered below
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest

from puzzles_app.models import Attempt

from . import changes, throttle
from .forms import AdminSignIn
from .models import User

admin.site.login_form = AdminSignIn
admin.site.login = throttle.by_address(throttle.SIGN_INS, admin.site.login)  # type: ignore[assignment, method-assign]
# Only its owner can confirm an address.
admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "on_boards", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("on_boards", "is_active", "is_staff")
    search_fields = ("username", "email")
    ordering = ("-pk",)
    readonly_fields = ("has_confirmed_email", "date_joined", "last_login")
    fieldsets = (
        (
            None,
            {"fields": ("username", "password", "email", "has_confirmed_email", "on_boards", "is_active")},
        ),
        ("Staff", {"fields": ("is_staff", "is_superuser", "groups", "user_permissions")}),
        ("Dates", {"fields": ("date_joined", "last_login")}),
    )
    actions = ("take_off_boards", "put_on_boards")

    @admin.action(description="Take the selected players off the boards", permissions=["change"])
    def take_off_boards(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._set_on_boards(request, queryset, False)

    @admin.action(description="Put the selected players back on the boards", permissions=["change"])
    def put_on_boards(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._set_on_boards(request, queryset, True)

    def _set_on_boards(self, request: HttpRequest, users: QuerySet[User], on_boards: bool) -> None:
        outcome = "Put back on the boards" if on_boards else "Taken off the boards"
        changed = list(users.exclude(on_boards=on_boards))
        # One by one, since the boards listen for each save.
        for user in changed:
            user.on_boards = on_boards
            user.save(update_fields=["on_boards"])
            self.log_change(request, user, f"{outcome}.")
        self.message_user(request, f"{outcome}: {len(changed)}.")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            changes.set_email(obj, obj.email)

    def get_deleted_objects(
        self, objs: Iterable[User], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        # Django would list every stroke, and refuse for want of permission to delete each kind of row.
        users = list(objs)
        attempts = Attempt.objects.filter(player__user__in=users).count()
        return [user.username for user in users], {"users": len(users), "attempts": attempts}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        changes.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            changes.delete(user)
