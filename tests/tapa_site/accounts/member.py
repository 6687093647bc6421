"""A visitor who goes through the real forms."""

import re

from django.contrib.auth import get_user_model

from tests import cast

CLASSROOM = "203.0.113.7"
ELSEWHERE = "198.51.100.9"


def register(name, email="", **fields):
    """An account whose address, if it has one, is confirmed."""
    user = get_user_model().objects.create_user(name, "", cast.PASSWORD, **fields)
    return cast.confirm_email(user, email) if email else user


class Member(cast.Visitor):
    def __init__(self, address=CLASSROOM):
        super().__init__()
        self.client.defaults["REMOTE_ADDR"] = address

    def submit(self, path, **fields):
        return self.client.post(
            path, {"csrfmiddlewaretoken": self.client.cookies["csrftoken"].value} | fields
        )

    def sign_up(self, name, password=cast.PASSWORD, **fields):
        return self.submit("/accounts/signup/", username=name, password1=password, **fields)

    def log_in(self, name, password=cast.PASSWORD, **fields):
        return self.submit("/accounts/login/", login=name, password=password, **fields)

    @property
    def name(self):
        """Whom the site takes this browser for; empty for a guest."""
        return self.client.get("/accounts/").context["user"].get_username()


def signed_in(name, **fields):
    register(name, **fields)
    member = Member()
    member.log_in(name)
    return member


def errors(response):
    """What a form that was turned down says, by field."""
    assert response.status_code == 200
    return {field: " ".join(messages) for field, messages in response.context["form"].errors.items()}


def links(mail):
    return re.findall(r"http://testserver(/\S+)", mail.body)


def ask(address, **fields):
    return Member().submit("/accounts/password/reset/", email=address, **fields)
