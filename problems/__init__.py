"""The bundled problems."""
