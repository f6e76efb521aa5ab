#pragma once

#include <gestured/shapes.h>
#include <gestured/shapes.hpp>

struct gestured_shapes {
    gestured::ShapeSet set;
};
