from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """19 MiB a hash. At Django's 100 MiB, a class signing in together would exhaust a small server."""

    memory_cost = 19 * 1024
    time_cost = 3
    parallelism = 1
