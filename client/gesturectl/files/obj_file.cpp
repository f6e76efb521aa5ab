#include "client/gesturectl/files/obj_file.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/input_file.hpp"
#include "protocol/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

namespace gestured::ctl {
namespace {

using sweep::Vec3;

constexpr std::size_t max_obj_bytes = 256 << 20;
constexpr std::size_t max_face_corners = 256;

Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

class ObjParser {
public:
    ObjParser(std::string_view name, std::string_view text) : name_(name), rest_(text) {}

    ObjFile parse() && {
        if (rest_.starts_with("\xEF\xBB\xBF"))
            rest_.remove_prefix(3);
        while (!rest_.empty()) {
            const std::string_view keyword = next_word();
            if (keyword == "v")
                file_.vertices.push_back({coordinate(), coordinate(), coordinate()});
            else if (keyword == "f")
                read_face();
            while (!next_word().empty()) {
            }
            end_line();
        }
        if (faces_.empty() && short_face_)
            refuse_corners(*short_face_);
        if (faces_.empty())
            throw InvalidInput("{}: has no faces; it must be a Wavefront OBJ file, in UTF-8",
                               name_);
        if (highest_.index > file_.vertices.size()) {
            line_ = highest_.line;
            refuse_index(highest_.word);
        }
        auto first = all_corners_.begin();
        for (const std::uint16_t count : faces_) {
            corners_.assign(first, first + count);
            first += count;
            add_triangles();
        }
        return std::move(file_);
    }

private:
    struct Face {
        std::size_t corners, line;
    };

    struct Reference {
        std::uint64_t index; ///< From 1
        std::size_t line;
        std::string_view word;
    };

    [[noreturn]] void refuse(std::string_view why) const {
        throw InvalidInput("{}:{}: {}", name_, line_, why);
    }

    [[noreturn]] void refuse_index(std::string_view word) const {
        refuse(fmt::format("{} is none of the {} vertices{}, which count from 1", quote(word),
                           file_.vertices.size(), rest_.empty() ? "" : " so far"));
    }

    [[noreturn]] void refuse_corners(const Face& face) {
        line_ = face.line;
        refuse(fmt::format("the face has {} corners, but must have from 3 to {}", face.corners,
                           max_face_corners));
    }

    std::string_view take_until(std::size_t end) {
        const std::string_view taken = rest_.substr(0, end);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void end_line() {
        take_until(rest_.starts_with("\r\n") ? 2 : 1);
        ++line_;
    }

    static bool continues_line(std::string_view text) {
        return text.starts_with("\\\n") || text.starts_with("\\\r");
    }

    /// Empty at the end of the line, which a backslash continues.
    std::string_view next_word() {
        take_until(rest_.find_first_not_of(" \t"));
        while (continues_line(rest_)) {
            take_until(1);
            end_line();
            take_until(rest_.find_first_not_of(" \t"));
        }
        if (rest_.starts_with('#'))
            take_until(rest_.find_first_of("\r\n"));
        const auto ends_word = [](char c) {
            return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '#';
        };
        std::size_t size = std::find_if(rest_.begin(), rest_.end(), ends_word) - rest_.begin();
        if (size > 0 && continues_line(rest_.substr(size - 1)))
            --size;
        return take_until(size);
    }

    template <typename Number>
    static bool convert(std::string_view word, Number& number) {
        const auto [end, error] =
            std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), number);
        return error == std::errc() && end == word.end();
    }

    double coordinate() {
        const std::string_view word = next_word();
        if (word.empty())
            refuse("a vertex needs three numbers");
        double value = NAN;
        const bool in_range = convert(word, value) && std::abs(value) <= sweep::max_coordinate;
        if (!in_range)
            refuse(fmt::format("{} is not a number from {} to {}", quote(word),
                               -sweep::max_coordinate, sweep::max_coordinate));
        return value;
    }

    /// A face may come before its vertices, so it is cut into triangles at the end.
    void read_face() {
        const std::size_t first = all_corners_.size();
        const auto count = static_cast<std::int64_t>(file_.vertices.size());
        for (std::string_view word = next_word(); !word.empty(); word = next_word()) {
            std::int64_t index = 0;
            if (!convert(word.substr(0, word.find('/')), index) || index == 0 || index < -count)
                refuse_index(word);
            const auto from_one = static_cast<std::uint64_t>(index > 0 ? index : count + index + 1);
            if (from_one > highest_.index)
                highest_ = {from_one, line_, word};
            all_corners_.push_back(static_cast<std::uint32_t>(from_one - 1));
        }
        const Face face{all_corners_.size() - first, line_};
        if (face.corners > max_face_corners)
            refuse_corners(face);
        // Exporters leave such faces behind when they merge vertices.
        if (face.corners < 3) {
            short_face_ = short_face_.value_or(face);
            all_corners_.resize(first);
            return;
        }
        faces_.push_back(static_cast<std::uint16_t>(face.corners));
        if (all_corners_.size() - 2 * faces_.size() > sweep::max_triangles)
            refuse(fmt::format("there are more than {} triangles", sweep::max_triangles));
    }

    /// Cuts off corners that hold no other, so that a concave face keeps its outline.
    void add_triangles() {
        const auto point = [&](std::size_t i) {
            return file_.vertices[corners_[i % corners_.size()]];
        };
        Vec3 normal{};
        for (std::size_t i = 1; i + 1 < corners_.size(); ++i)
            normal = normal + cross(point(i) - point(0), point(i + 1) - point(0));
        const auto turn = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            const Vec3 own = cross(b - a, c - a);
            return own.x * normal.x + own.y * normal.y + own.z * normal.z;
        };
        const auto can_cut = [&](std::size_t i) {
            const Vec3 a = point(i), b = point(i + 1), c = point(i + 2);
            bool clear = turn(a, b, c) >= 0;
            for (std::size_t j = 3; j < corners_.size() && clear; ++j) {
                const Vec3 p = point(i + j);
                clear = p == a || p == b || p == c ||
                        std::min({turn(a, b, p), turn(b, c, p), turn(c, a, p)}) < 0;
            }
            return clear;
        };
        for (std::size_t i = 0; corners_.size() >= 3; i %= corners_.size()) {
            // A face that crosses itself may have no such corner.
            for (std::size_t tries = corners_.size();
                 tries > 0 && corners_.size() > 3 && !can_cut(i); --tries)
                i = (i + 1) % corners_.size();
            i = corners_.size() == 3 ? 0 : i;
            const std::size_t middle = (i + 1) % corners_.size();
            file_.triangles.push_back(
                {corners_[i], corners_[middle], corners_[(i + 2) % corners_.size()]});
            corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(middle));
        }
    }

    std::string_view name_, rest_;
    std::size_t line_ = 1;
    std::vector<std::uint16_t> faces_; ///< How many of `all_corners_` each has
    std::vector<std::uint32_t> all_corners_;
    std::optional<Face> short_face_; ///< The first that was left out
    Reference highest_{};
    std::vector<std::uint32_t> corners_; ///< Of the face that is being cut
    ObjFile file_;
};

} // namespace

ObjFile ObjFile::read(const std::string& path) {
    // Opening a pipe or a device that a scene names could wait for ever.
    if (std::error_code absent; std::filesystem::is_other(path, absent))
        throw InvalidInput("{}: is not a regular file", printable(path));
    const InputFile file(path);
    std::string text;
    if (file.size().value_or(0) > max_obj_bytes)
        throw InvalidInput("{}: larger than the limit of {} MiB", file.name(), max_obj_bytes >> 20);
    text.resize(file.size().value_or(0) + 1);
    std::size_t size = 0;
    while (const std::size_t count = file.read(std::span(text).subspan(size)))
        size += count;
    return parse(file.name(), {text.data(), size});
}

ObjFile ObjFile::parse(std::string_view name, std::string_view text) {
    return ObjParser(name, text).parse();
}

} // namespace gestured::ctl
