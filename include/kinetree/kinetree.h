/// @file
/// All of the core library.
#ifndef KINETREE_KINETREE_H
#define KINETREE_KINETREE_H

#include <kinetree/animation.h>
#include <kinetree/base.h>
#include <kinetree/batch.h>
#include <kinetree/interpolation.h>
#include <kinetree/isa.h>
#include <kinetree/jobs.h>
#include <kinetree/large_world.h>
#include <kinetree/local.h>
#include <kinetree/maths.h>
#include <kinetree/node.h>
#include <kinetree/tree.h>
#include <kinetree/watcher.h>
#include <kinetree/world.h>

#endif
