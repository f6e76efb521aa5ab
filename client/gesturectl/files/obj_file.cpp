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
        if (file_.triangles.empty())
            throw InvalidInput("{}: has no faces; it must be a Wavefront OBJ file, in UTF-8",
                               name_);
        return std::move(file_);
    }

private:
    [[noreturn]] void refuse(std::string_view why) const {
        throw InvalidInput("{}:{}: {}", name_, line_, why);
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

    /// Empty at the end of the line, which a backslash continues.
    std::string_view next_word() {
        take_until(rest_.find_first_not_of(" \t"));
        while (rest_.starts_with("\\\n") || rest_.starts_with("\\\r")) {
            take_until(1);
            end_line();
            take_until(rest_.find_first_not_of(" \t"));
        }
        if (rest_.starts_with('#'))
            take_until(rest_.find_first_of("\r\n"));
        const auto ends_word = [](char c) {
            return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '#';
        };
        return take_until(std::find_if(rest_.begin(), rest_.end(), ends_word) - rest_.begin());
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

    void read_face() {
        corners_.clear();
        const auto count = static_cast<std::int64_t>(file_.vertices.size());
        for (std::string_view word = next_word(); !word.empty(); word = next_word()) {
            std::int64_t index = 0;
            if (!convert(word.substr(0, word.find('/')), index) || index == 0 || index > count ||
                index < -count)
                refuse(fmt::format("{} is none of the {} vertices so far, which count from 1",
                                   quote(word), count));
            corners_.push_back(static_cast<std::uint32_t>(index > 0 ? index - 1 : count + index));
        }
        if (corners_.size() < 3 || corners_.size() > max_face_corners)
            refuse(fmt::format("the face has {} corners, but must have from 3 to {}",
                               corners_.size(), max_face_corners));
        add_triangles();
        if (file_.triangles.size() > sweep::max_triangles)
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
    std::vector<std::uint32_t> corners_;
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
