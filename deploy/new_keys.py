"""Prints fresh secrets for a deployment, as lines of `NAME=VALUE`."""

import secrets

NAMES = ("ISOGLOSS_ADMIN_KEY", "ISOGLOSS_SERVICE_KEY", "REDIS_PASSWORD")

if __name__ == "__main__":
    for name in NAMES:
        print(f"{name}={secrets.token_hex(24)}")
