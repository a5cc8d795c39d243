from tests.features.conftest import family, new_family

__all__ = ["family", "new_family"]
