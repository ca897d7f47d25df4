kinetree_gltf_sources(check.c flaws.c)
