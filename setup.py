"""The C kernel. It is optional: where it does not build, the NumPy kernel serves."""

from setuptools import Extension, setup

setup(
    ext_modules=[
        Extension(
            "inarow.engine._kernel",
            sources=["src/inarow/engine/_kernel.c"],
            depends=["src/inarow/engine/tile.h"],
            extra_compile_args=["-O3"],
            py_limited_api=True,
            optional=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
