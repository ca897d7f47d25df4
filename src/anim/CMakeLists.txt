kinetree_core_sources(
  attach.c blend.c bounds.c clip.c crowd.c deform.c ik.c influence.c instance.c merged_track.c mesh.c player.c
  pose.c sample.c skeleton.c skin.c timeline.c track.c)
