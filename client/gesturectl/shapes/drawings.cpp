#include "client/gesturectl/shapes/drawings.hpp"

#include "client/gesturectl/files/recording_file.hpp"
#include "client/gesturectl/live/listening_loop.hpp"
#include "client/gesturectl/panels/analysis.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "client/shapes/sketchpad.hpp"

#include <algorithm>

namespace gestured::ctl {
namespace {

constexpr TypeSet stroke_types{Type::tap, Type::swipe, Type::touch};
constexpr std::string_view blanks_and_mark = " \t\r\n\xEF\xBB\xBF";

/// Passes on each sketch that is over and more than a tap.
class DrawingCollector {
public:
    explicit DrawingCollector(const TakeDrawing& take) : take_(take) {}

    void feed(const Event& event, Millimetres screen) {
        advance(event.time);
        pad_.feed(event, screen);
    }

    void advance(Time now) {
        while (const auto sketch = pad_.take_due(now)) {
            Strokes strokes;
            for (const shapes::DrawnStroke& stroke : sketch->strokes)
                strokes.push_back(stroke.points);
            if (wants_more_ && shapes::is_large_enough(strokes))
                wants_more_ = take_(strokes);
        }
    }

    std::optional<Time> deadline() const { return pad_.deadline(); }
    bool wants_more() const { return wants_more_; }

private:
    const TakeDrawing& take_;
    shapes::Sketchpad pad_;
    bool wants_more_ = true;
};

void read_recorded_drawings(RecordingFile& recording, const TakeDrawing& take) {
    Output output;
    Analysis analysis(recording.read_description(), load_config(std::nullopt),
                      {.types = stroke_types}, output);
    DrawingCollector collector(take);
    while (const RawEvent* raw = collector.wants_more() ? recording.next(flush_output) : nullptr) {
        analysis.feed(*raw);
        for (const Event& event : output.events)
            collector.feed(event, analysis.device()->size);
        output.events.clear();
    }
    analysis.finish();
    for (const Event& event : output.events)
        collector.feed(event, analysis.device()->size);
    collector.advance(Time::max());
}

Strokes read_drawing_line(const InputFile& file, std::string line, std::size_t number) {
    std::optional<JsonFile> drawing;
    try {
        drawing.emplace(file.name(), std::move(line), number).root().at("strokes");
    } catch (const InvalidInput& error) {
        throw InvalidInput(R"({}; each line is one whole drawing, {{"strokes": [[[x, y], ...]]}})",
                           error.what());
    }
    return read_strokes(drawing->root().at("strokes"));
}

/// `text` has been read already.
void read_drawing_lines(const InputFile& file, std::string text, const TakeDrawing& take) {
    std::array<char, 65536> block;
    std::size_t start = 0, searched = 0, number = 1;
    for (bool ended = false; !ended || start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", searched), text.size());
        if (end - start > max_json_bytes)
            throw InvalidInput("{}:{}: the line is longer than the limit of {} MiB", file.name(),
                               number, max_json_bytes >> 20);
        if (end == text.size() && !ended) {
            text.erase(0, std::exchange(start, 0));
            searched = text.size();
            flush_output();
            const std::size_t count = file.read(block);
            text.append(block.data(), count);
            ended = count == 0;
            continue;
        }
        std::string line = text.substr(start, end - start);
        if (const std::size_t first = line.find_first_not_of(blanks_and_mark);
            first != line.npos && line.compare(first, 2, "//") != 0) {
            if (!take(read_drawing_line(file, std::move(line), number)))
                return;
        }
        number += text[end] == '\n' ? 1 : 0;
        start = searched = end + 1;
    }
}

class DrawingListener : public ListeningLoop {
public:
    DrawingListener(const Globals& globals, const std::function<void()>& prompt,
                    const TakeDrawing& take)
        : ListeningLoop(globals), prompt_(prompt), collector_(take) {}

private:
    Options choose_options(bool positions_allowed) override {
        if (!positions_allowed)
            throw InvalidInput("a shape is touch positions, which this user may not hear; run '{}'",
                               how_to_join());
        return {.types = stroke_types};
    }

    void on_subscribed() override { prompt_(); }

    void on_events(std::span<const Event> events) override {
        for (const Event& event : events) {
            const auto device = std::ranges::find(devices(), event.device, &Device::id);
            if (device != devices().end())
                collector_.feed(event, device->size);
        }
        go_on();
    }

    void on_pause() {
        const Time now = monotonic_now();
        take_events();
        collector_.advance(now);
        go_on();
    }

    void go_on() {
        flush_output();
        pause_.set(collector_.deadline());
        if (!collector_.wants_more())
            stop(EXIT_SUCCESS);
    }

    const std::function<void()>& prompt_;
    DrawingCollector collector_;
    Timer pause_{loop(), guarded([this] { on_pause(); })};
};

} // namespace

void read_drawings(const std::string& path, const TakeDrawing& take) {
    InputFile file(path);
    std::array<char, 4096> block;
    std::string head;
    std::size_t count = 0;
    do {
        count = file.read(block);
        head.append(block.data(), count);
    } while (count > 0 && head.size() < block.size() &&
             head.find_first_not_of(blanks_and_mark) == head.npos);

    // A recording may start with a shell's prompt, which may start with a bracket or a slash.
    const std::string_view start = std::string_view(head).substr(
        std::min(head.find_first_not_of(blanks_and_mark), head.size()));
    const bool is_list = start.starts_with('[') && start.find_first_not_of(blanks_and_mark, 1) ==
                                                       start.find_first_of("[{", 1);
    if (start.empty() || start.starts_with('{') || start.starts_with("//") || is_list) {
        read_drawing_lines(file, head, take);
    } else {
        RecordingFile recording(std::move(file), std::nullopt, head);
        read_recorded_drawings(recording, take);
    }
}

void listen_for_drawings(const Globals& globals, const std::function<void()>& prompt,
                         const TakeDrawing& take) {
    DrawingListener(globals, prompt, take).run();
}

} // namespace gestured::ctl
