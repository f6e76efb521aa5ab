#pragma once

#include <gestured/sweep.hpp>

#include <string>
#include <vector>

namespace gestured::ctl {

struct ObjFile {
    std::vector<sweep::Vec3> vertices;
    std::vector<sweep::TriangleIndices> triangles; ///< In the file's order; n corners make n - 2

    /// The faces of a Wavefront OBJ file. Refusals are InvalidInput, and name the line.
    static ObjFile read(const std::string& path);
    static ObjFile parse(std::string_view name, std::string_view text);
};

} // namespace gestured::ctl
