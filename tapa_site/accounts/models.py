from itertools import chain
from typing import Any, Self

from allauth.account.models import EmailAddress
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from . import names

LONGEST_NAME = 30
TAKEN = _("That name is taken.")


class User(AbstractUser):
    username = models.CharField(
        max_length=LONGEST_NAME,
        unique=True,
        validators=[names.validate],
        help_text="Up to 30 letters, digits and @ . + - _",
        error_messages={"unique": TAKEN},
    )
    # See names.keys. Null where a name from before these keys clashes with an older one.
    look_key = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    case_key = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    on_boards = models.BooleanField(
        default=True, help_text="Untick to take this player off the leaderboards and the tables of times."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message=TAKEN
            )
        ]

    def save(self, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if (fields is None or "username" in fields) and self._has_new_name():
            vars(self).update(names.keys(self.username))
            kwargs["update_fields"] = fields and [*fields, "look_key", "case_key"]
        super().save(**kwargs)

    @property
    def has_confirmed_email(self) -> bool:
        confirmed = EmailAddress.objects.filter(user=self, email=self.email.lower(), verified=True)
        return bool(self.email) and confirmed.exists()

    @property
    def has_unconfirmed_email(self) -> bool:
        return bool(self.email) and not self.has_confirmed_email

    def clean(self) -> None:
        super().clean()
        if self.username and self._has_new_name():
            self.check_name_is_free()

    def check_name_is_free(self) -> None:
        clashes = User.objects.filter(Q(**names.keys(self.username), _connector=Q.OR)).exclude(pk=self.pk)
        if other := clashes.first():
            is_same = names.fold(other.username) == names.fold(self.username)
            raise ValidationError(TAKEN if is_same else _("That name looks too much like another player’s."))

    def _has_new_name(self) -> bool:
        return self.pk is None or not User.objects.filter(pk=self.pk, username=self.username).exists()

    @classmethod
    def named(cls, name: str) -> Self | None:
        """The account that has this name, in any letter case."""
        folded = names.fold(name)
        likely = cls.objects.alias(lower=Lower("username")).filter(
            Q(case_key=names.keys(name)["case_key"]) | Q(lower=folded)
        )
        # The later of two look-alikes has no key, and SQLite knows the letter case of ASCII alone.
        found = chain(likely, cls.objects.filter(case_key=None).iterator())
        return next((user for user in found if names.fold(user.username) == folded), None)
