"""Only the routes on offer, under the names by which allauth looks for them."""

from allauth.account import views as allauth_views
from django.urls import path, re_path, reverse_lazy
from django.views.decorators.cache import never_cache

from . import email_views, forms, throttle, views

sign_up = throttle.by_address(throttle.SIGN_UPS, views.SignUp.as_view())
sign_in = throttle.by_address(throttle.SIGN_INS, allauth_views.LoginView.as_view(form_class=forms.SignIn))
ask_for_reset = views.AskForReset.as_view()
change_password = allauth_views.PasswordChangeView.as_view(
    form_class=forms.ChangePassword, success_url=reverse_lazy("account")
)
reset_password = allauth_views.PasswordResetFromKeyView.as_view(form_class=forms.ResetPassword)

urlpatterns = [
    path("", views.overview, name="account"),
    path("signup/", sign_up, name="account_signup"),
    path("login/", sign_in, name="account_login"),
    path("logout/", views.SignOut.as_view(), name="account_logout"),
    path("inactive/", allauth_views.account_inactive, name="account_inactive"),
    path("email/", email_views.change, name="account_email"),
    path("email/send-link/", email_views.send_link, name="account_send_confirmation"),
    re_path(r"^confirm-email/(?P<key>[-:0-9A-Za-z_]+)/$", email_views.confirm, name="account_confirm_email"),
    path("export/", views.download, name="account_export"),
    path("delete/", views.delete, name="account_delete"),
    path("password/change/", change_password, name="account_change_password"),
    path("password/reset/", ask_for_reset, name="account_reset_password"),
    path("password/reset/done/", allauth_views.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,13})-(?P<key>[0-9A-Za-z-]+)/$",
        reset_password,
        name="account_reset_password_from_key",
    ),
]
for route in urlpatterns:
    route.callback = never_cache(route.callback)
