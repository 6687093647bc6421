from django.contrib.auth.models import AbstractUser
from django.contrib.auth.validators import ASCIIUsernameValidator
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    # Names stand on public boards, so no two may look alike: ASCII only, and unique in any letter case.
    username = models.CharField(
        max_length=30,
        unique=True,
        validators=[ASCIIUsernameValidator()],
        help_text="Up to 30 letters, digits and @ . + - _",
        error_messages={"unique": "That name is taken."},
    )
    on_boards = models.BooleanField(
        default=True, help_text="Untick to take this player off the leaderboards and the tables of times."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message="That name is taken."
            )
        ]
