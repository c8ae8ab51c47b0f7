// Training, and the models that it makes.

#include "bindings/handles.hpp"
#include "pierule/games/catalogue.hpp"
#include "pierule/search/neural/model_file.hpp"
#include "pierule/search/training/trainer.hpp"

namespace pierule::python {
namespace {

using neural::ModelPtr;

struct ModelHandle {
  ModelPtr model;
};

/// A trainer with the boards that it plays on.
class Training {
 public:
  /// The first of `asked` is approached over `smaller` boards at most.
  Training(std::vector<Position> asked, std::size_t smaller,
           const std::optional<ModelHandle>& start, std::optional<double> effort,
           std::optional<double> seconds, std::uint64_t seed, int threads,
           std::optional<bool> sparse)
      : asked_(std::move(asked)), boards_{asked_.at(0)}, seed_(seed) {
    training::Request request{
        .boards = {}, .effort = effort, .seconds = seconds, .seed = seed, .threads = threads};
    if (sparse) request.kind = *sparse ? training::Kind::Sparse : training::Kind::Convolutional;
    if (start) request.start = start->model;
    while (boards_.size() <= smaller) {
      const GamePtr game = load_smaller(*boards_.back().game);
      if (!game) break;
      boards_.push_back({game, game->start()});
    }
    for (const Position& board : boards_)
      request.boards.insert(request.boards.begin(), board.state.get());
    for (std::size_t i = 1; i < asked_.size(); ++i) request.beside.push_back(asked_[i].state.get());
    trainer_ = std::make_unique<training::Trainer>(request);
  }

  void train_until(double share, const py::object& tell) {
    attend(
        *asked_.front().game,
        [&](const std::stop_token& stop) { trainer_->train_until(share, stop); },
        [&] {
          tell(trainer_->progress());
          return true;
        });
  }

  const training::Trainer& trainer() const { return *trainer_; }

  ModelHandle model(bool lost, std::string notes) const {
    return {neural::publish({boards_.front().game->options().short_spec().text(), seed_, lost,
                             std::move(notes), trainer_->network()})};
  }

 private:
  std::vector<Position> asked_;
  std::vector<Position> boards_;
  std::uint64_t seed_;
  std::unique_ptr<training::Trainer> trainer_;
};

}  // namespace

void bind_training(py::module_& module) {
  py::class_<ModelHandle>(module, "Model")
      .def_property_readonly("hash", [](const ModelHandle& self) { return self.model->hash; })
      .def_property_readonly("seed", [](const ModelHandle& self) { return self.model->seed; })
      .def_property_readonly("lost", [](const ModelHandle& self) { return self.model->lost; })
      .def_property_readonly(
          "sparse",
          [](const ModelHandle& self) {
            return std::holds_alternative<neural::SparseNet>(self.model->network);
          })
      .def_property_readonly("game",
                             [](const ModelHandle& self) { return py::bytes(self.model->game); })
      .def_property_readonly("notes",
                             [](const ModelHandle& self) { return py::bytes(self.model->notes); })
      .def("to_bytes", [](const ModelHandle& self) { return py::bytes(bytes_of(*self.model)); });
  module.def("parse_model",
             [](std::string_view bytes) { return ModelHandle{neural::parse_model(bytes)}; });
  module.def("find_model",
             [](std::string_view name) { return ModelHandle{neural::find_model(name)}; });
  module.attr("seconds_of_effort") = training::work_of_effort / 1e6;

  py::class_<Training>(module, "Training")
      .def(py::init<std::vector<Position>, std::size_t, const std::optional<ModelHandle>&,
                    std::optional<double>, std::optional<double>, std::uint64_t, int,
                    std::optional<bool>>())
      .def("train_until", &Training::train_until)
      .def("model", &Training::model)
      .def_property_readonly("effort",
                             [](const Training& self) { return self.trainer().effort_spent(); })
      .def_property_readonly("positions",
                             [](const Training& self) { return self.trainer().positions(); });
}

}  // namespace pierule::python
