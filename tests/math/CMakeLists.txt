foreach(name camera mat4 quat scalar transform vectors)
  kinetree_add_test(${name})
endforeach()
