#include "client/gesturectl/files/recording_file.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/recordings/formats.hpp"
#include "protocol/base/clock.hpp"

#include <fmt/format.h>

namespace gestured::ctl {
namespace {

/// Most files are read before it first shows.
constexpr Duration progress_interval = std::chrono::milliseconds(100);

} // namespace

Progress::Progress(const InputFile& file) : total_(file.size()) {
    if (total_.value_or(0) > 0 && isatty(STDERR_FILENO))
        next_showing_ = monotonic_now() + progress_interval;
}

void Progress::add(std::size_t bytes) {
    done_ += bytes;
    if (bytes == 0)
        erase();
    if (bytes == 0 || !next_showing_ || monotonic_now() < *next_showing_)
        return;
    next_showing_ = monotonic_now() + progress_interval;
    showing_ = true;
    fmt::print(stderr, "\rReading: {:3}% of {:.0f} MB\r", 100 * std::min(done_, *total_) / *total_,
               static_cast<double>(*total_) / 1e6);
}

void Progress::erase() {
    if (std::exchange(showing_, false))
        std::fprintf(stderr, "%32s\r", "");
}

RecordingFile::RecordingFile(InputFile file, const std::optional<std::string>& device,
                             std::string_view head)
    : file_(std::move(file)), is_stream_(!file_.size()), progress_(file_),
      reader_(reader_of_any_format(file_.name(), device, [this](std::string_view message) {
          progress_.erase();
          note(message);
      })) {
    if (!head.empty())
        reader_.supply(head.copy(reader_.space().data(), max_line_bytes));
}

const Description& RecordingFile::read_description() {
    first_ = reader_.next();
    while (!reader_.description()) {
        progress_.add(reader_.read_from(file_));
        first_ = reader_.next();
        if (is_stream_)
            reader_.accept_description_if_whole();
    }
    return *reader_.description();
}

Argument recording_argument(std::string& path) {
    return {"FILE", &path, "From evemu-record, libinput record or evtest; - is standard input"};
}

Argument recorded_device_argument(std::optional<std::string>& device) {
    return {"--device", &device, "The name or node of one of several recorded devices", "DEVICE"};
}

} // namespace gestured::ctl
