kinetree_core_sources(dispatch.c scalar.c sse2.c avx2.c avx512.c neon.c wasm.c)
