from django.urls import path

from dedrel_site.accounts import views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-in/<slug:token>/", views.use_sign_in_link, name="use_sign_in_link"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("welcome/<slug:token>/", views.accept_invite, name="accept_invite"),
    path("account/", views.account, name="account"),
    path("account/link/", views.device_link, name="device_link"),
]
