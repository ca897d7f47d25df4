foreach(name attach blend clip crowd ik instance mesh player skeleton skin)
  kinetree_add_test(${name} SOURCES rig.c)
endforeach()
