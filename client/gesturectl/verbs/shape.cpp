#include "client/gesturectl/bindings/shape_bindings.hpp"
#include "client/gesturectl/files/json_edit.hpp"
#include "client/gesturectl/files/output_file.hpp"
#include "client/gesturectl/shapes/drawings.hpp"
#include "client/gesturectl/shapes/learning.hpp"
#include "client/gesturectl/shapes/pictures.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/ranges.h>

#include <set>

namespace gestured::ctl {
namespace {

constexpr unsigned usual_drawings = 3;
constexpr unsigned most_drawings = 50;

/// One row of the list.
struct ShapeSummary {
    std::string name;
    bool ready = false;
    bool any_order = false;
    std::size_t examples = 0;
    std::set<std::size_t> strokes;
};

/// The first `own` examples are the user's.
std::vector<ShapeSummary> summaries_of(std::span<const ShapeExample> examples, std::size_t own) {
    std::vector<ShapeSummary> summaries;
    for (std::size_t i = 0; i < examples.size(); ++i) {
        auto summary = std::ranges::find(summaries, examples[i].name, &ShapeSummary::name);
        if (summary == summaries.end())
            summary = summaries.insert(summary, {examples[i].name, i >= own});
        summary->any_order |= examples[i].any_order;
        summary->strokes.insert(examples[i].strokes.size());
        ++summary->examples;
    }
    return summaries;
}

void print_summaries(const std::vector<ShapeSummary>& summaries, bool json) {
    Table table({"EXAMPLES", "STROKES", "ORDER", "FROM", "NAME"});
    for (const auto& [name, ready, any_order, examples, strokes] : summaries) {
        if (json)
            print(json_text({{"name", name},
                             {"examples", examples},
                             {"strokes", strokes},
                             {"any_order", any_order},
                             {"ready", ready}}) +
                  '\n');
        table.add({std::to_string(examples), fmt::to_string(fmt::join(strokes, ", ")),
                   any_order ? "any" : "as drawn", ready ? "ready" : "file", name});
    }
    if (!json)
        print(table.text(Paint(stdout)));
}

std::string match_line(const std::optional<ShapeMatch>& match, bool json) {
    if (!match)
        return json ? "{}" : "no shape";
    return json ? json_text({{"name", match->name}, {"score", json_number(match->score, 3)}})
                : fmt::format("{:.2f}  {}", match->score, printable(match->name));
}

class ShapeVerb : public Verb {
public:
    Usage usage() override {
        return {"shape",
                "Learn, list or match drawn shapes",
                {{"ACTION", &action_, "What to do", "", {"learn", "list", "match"}},
                 {"NAME|DRAWINGS", &subject_, "The shape to learn, or the file to match"},
                 {"--shapes", &path_, "Use this file, without the ready shapes", "FILE"},
                 {"--from", &from_, "learn: take the drawings from a file", "DRAWINGS"},
                 {"--count", &count_, "learn: take this many drawings", "N"},
                 {"--any-order", &any_order_, "learn: the strokes may be drawn in any way"},
                 {"--svg", &svg_, "list: also draw the examples", "FILE"},
                 {"--json", &json_, "list, match: print one JSON object a line"}},
                "gesturectl shape learn heart\n"
                "gesturectl shape list --svg shapes.svg\n"
                "gesturectl shape match --json drawings.evemu"};
    }

    int run(const Globals& globals) override {
        check_usage();
        if (action_ == "learn")
            learn(globals);
        else if (action_ == "list")
            list();
        else
            match(globals);
        return EXIT_SUCCESS;
    }

private:
    void check_usage() const {
        const auto require = [](bool holds, const char* why) {
            if (!holds)
                throw UsageError(why);
        };
        const bool learns = action_ == "learn", lists = action_ == "list";
        require(!learns || subject_, "learn needs a name for the shape");
        require(!lists || !subject_, "list takes no name; the file comes after --shapes");
        require(learns || !(from_ || count_ || any_order_),
                "--from, --count and --any-order are for learn");
        require(lists || !svg_, "--svg is for list");
        require(!learns || !json_, "--json is for list and match");
        require(!learns || path_ != "-", "learn needs a file to save to");
        require(svg_ != "-" || !json_, "--json and --svg - cannot share standard output");
        require(path_ != "-" || subject_ != "-", "only one file can come from standard input");
        if (count_ && (count_ < 1U || count_ > most_drawings))
            throw UsageError(fmt::format("--count must be from 1 to {}", most_drawings));
    }

    std::string path() const { return path_ ? *path_ : default_shapes_path(); }

    ShapesFile own_shapes() const {
        return read_shapes(path_ ? JsonFile::read(*path_, max_shapes_bytes)
                                 : read_or_empty(path(), max_shapes_bytes));
    }

    void list() const {
        std::optional<OutputFile> picture;
        if (svg_)
            picture.emplace(*svg_, OutputFile::Replaces::svg, OutputFile::Readers::usual);
        ShapesFile file = own_shapes();
        const std::size_t own = file.examples.size();
        if (!path_)
            file.add_ready();
        if (picture) {
            picture->write(shapes_in_svg(file.examples));
            picture->commit();
        }
        if (svg_ != "-")
            print_summaries(summaries_of(file.examples, own), json_);
    }

    void match(const Globals& globals) const {
        ShapesFile file = own_shapes();
        if (!path_)
            file.add_ready();
        const TakeDrawing take = [&](const Strokes& strokes) {
            print(match_line(file.set.match(strokes), json_) + '\n');
            return true;
        };
        if (subject_)
            read_drawings(*subject_, take);
        else
            listen_for_drawings(globals, [] { note("draw on the screen; Ctrl-C stops"); }, take);
    }

    void learn(const Globals& globals) const {
        // Nobody should draw three times only to hear that the name or the file is bad.
        read_shapes(read_or_empty(path(), max_shapes_bytes)).add({*subject_, {{{0, 0}, {1, 1}}}});
        if (!path_)
            make_folder_for(path());
        OutputFile output(path(), OutputFile::Replaces::anything, OutputFile::Readers::usual);
        const std::vector<ShapeExample> learnt = gather_examples(globals);

        output.lock();
        const JsonFile old = read_or_empty(path(), max_shapes_bytes);
        std::string text(old.text());
        for (const ShapeExample& example : learnt)
            text = with_item({"", text}, "shapes", example_json(example));
        if (text.size() > max_shapes_bytes)
            throw InvalidInput("{} would be larger than the limit of {} MiB", path(),
                               max_shapes_bytes >> 20);
        read_shapes({path() + " as it would be", text});
        output.write(text);
        output.commit();

        ShapesFile known = read_shapes(old);
        if (!path_)
            known.add_ready();
        for (const std::string& doubt : doubts_about(learnt, known.examples))
            note("warning: " + doubt);
        note(fmt::format("added {} of {} to {}", counted(learnt.size(), "example"),
                         quote(*subject_), path()));
    }

    std::vector<ShapeExample> gather_examples(const Globals& globals) const {
        const unsigned wanted = count_.value_or(from_ ? most_drawings + 1 : usual_drawings);
        std::vector<ShapeExample> learnt;
        const auto prompt = [&] {
            if (!from_ && learnt.size() < wanted)
                note(fmt::format("draw {}, and pause ({} of {})", quote(*subject_),
                                 learnt.size() + 1, wanted));
        };
        const TakeDrawing take = [&](const Strokes& strokes) {
            ShapeSet().add(*subject_, strokes);
            learnt.push_back({*subject_, strokes, any_order_});
            show(shape_in_text(strokes));
            prompt();
            return learnt.size() < wanted;
        };
        if (from_)
            read_drawings(*from_, take);
        else
            listen_for_drawings(globals, prompt, take);
        if (learnt.size() > most_drawings)
            throw InvalidInput("there are more than {} drawings; --count takes the first few",
                               most_drawings);
        if (learnt.size() < count_.value_or(1))
            throw InvalidInput("found only {}, so nothing is saved; each is drawn with one finger, "
                               "is 10 mm or more across, and ends with a pause",
                               counted(learnt.size(), "drawing"));
        return learnt;
    }

    /// The examples are saved though nobody looks at them.
    static void show(std::string_view picture) {
        std::fwrite(picture.data(), 1, picture.size(), stdout);
        std::fflush(stdout);
    }

    std::string action_;
    std::optional<std::string> subject_, path_, from_, svg_;
    std::optional<unsigned> count_;
    bool any_order_ = false;
    bool json_ = false;
};

const Offered<ShapeVerb> shape_verb;

} // namespace
} // namespace gestured::ctl
