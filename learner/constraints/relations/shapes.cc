// The priors are rough guesses at how often authors write each kind. One that is ten times too low
// costs three or four questions.
#include "querist/learner/constraints/relations/shapes.h"

#include <algorithm>

namespace querist::constraints {
namespace {

class ShapeList {
 public:
  ShapeList() {
    add_on_one_number();
    add_on_two_numbers();
    add_on_more_numbers();
    std::ranges::stable_sort(shapes, std::greater(), [](const auto& each) { return each->prior; });
  }

  std::vector<std::shared_ptr<const TermShape>> shapes;

 private:
  using Form = TermShape::Form;

  void add(Form form, const Polynomial& left, Sign sign, const Polynomial& right, double prior) {
    TermShape shape{form, left, sign, right, prior};
    for (std::size_t i = 1; i < shape.variables; ++i) {
      std::array<std::size_t, 4> names{0, 1, 2, 3};
      std::swap(names[i - 1], names[i]);
      shape.is_like_the_one_before[i] =
          (left.renamed(names) == left && right.renamed(names) == right) ||
          (form == Form::kPlain && left.renamed(names) == right);
    }
    shapes.push_back(std::make_shared<TermShape>(std::move(shape)));
  }
  /// `left <= right + c`, and less often the other way round.
  void add_order(const Polynomial& left, const Polynomial& right, double prior) {
    add(Form::kOffset, left, Sign::kAtMost, right, prior);
    add(Form::kOffset, right, Sign::kAtMost, left, prior / 4);
  }
  void add_multiple(const Polynomial& left, const Polynomial& right, double prior) {
    add(Form::kRemainder, left, Sign::kEqual, right, prior);
  }

  void add_on_one_number() {
    // A plain bound is a condition too, but as a term it gains from having a natural limit.
    add(Form::kOffset, x_, Sign::kAtMost, 0, 0.2);
    add(Form::kOffset, 0, Sign::kAtMost, x_, 0.2);
    add(Form::kPlain, x_, Sign::kPowerOfTwo, 0, 0.06);
    for (const Value m : {2,  3,  4,  5,  6,  7,   8,   9,   10,  12,   16,   20,  24,
                          25, 32, 50, 60, 64, 100, 128, 256, 512, 1000, 1024, 4096}) {
      const double prior = 32 % m == 0 ? 0.02 : 0.004;
      add_multiple(x_, m, prior);
      add(Form::kRemainder, x_, Sign::kUnequal, m, prior / 4);
    }
  }

  void add_on_two_numbers() {
    add(Form::kOffset, x_, Sign::kAtMost, y_, 0.3);
    add_order(x_ + y_, 0, 0.1);
    add_order(x_ * y_, 0, 0.12);
    add_order(x_ * x_, y_, 0.002);
    add_order(x_ * x_ * y_, 0, 0.002);
    add(Form::kFactor, x_, Sign::kAtLeast, y_, 0.05);
    add(Form::kFactor, x_, Sign::kAtMost, y_, 0.05);
    add(Form::kFactor, x_, Sign::kAbove, y_, 0.01);
    add(Form::kFactor, x_, Sign::kBelow, y_, 0.01);
    add(Form::kPlain, x_, Sign::kEqual, y_, 0.03);
    add(Form::kPlain, x_, Sign::kUnequal, y_, 0.06);
    add_multiple(x_, y_, 0.15);
    add(Form::kRemainder, x_, Sign::kUnequal, y_, 0.004);
    for (const Value k : {2, 3, 4, 8}) {
      add_multiple(x_, k * y_, 0.006);
      add(Form::kPlain, x_, Sign::kEqual, k * y_, 0.001);
      add_order(x_ + (k * y_), 0, 0.005);
      add(Form::kOffset, x_, Sign::kAtMost, k * y_, 0.001);
      add(Form::kOffset, k * y_, Sign::kAtMost, x_, 0.001);
    }
    for (const Value m : {2, 4, 8, 16, 32, 64}) add_multiple(x_ * y_, m, 0.002);
    for (const Value m : {2, 4, 8}) add_multiple(x_ + y_, m, 0.001);
    for (const Value k : {2, 4}) {
      add(Form::kOffset, k * x_, Sign::kAtMost, 3 * y_, 0.001);
      add(Form::kOffset, 3 * x_, Sign::kAtMost, k * y_, 0.001);
      add(Form::kOffset, (k * x_) + (3 * y_), Sign::kAtMost, 0, 0.001);
    }
  }

  void add_on_more_numbers() {
    add_order(x_ + y_, z_, 0.05);
    add_order(x_ * y_, z_, 0.04);
    add_order(x_ + y_ + z_, 0, 0.03);
    add_order(x_ * y_ * z_, 0, 0.04);
    add(Form::kOffset, (x_ * y_) + z_, Sign::kAtMost, 0, 0.008);
    add(Form::kOffset, (x_ + y_) * z_, Sign::kAtMost, 0, 0.008);
    add(Form::kOffset, x_ + (2 * y_), Sign::kAtMost, z_, 0.003);
    add(Form::kFactor, x_ * y_, Sign::kAtMost, z_, 0.01);
    add(Form::kFactor, x_ * y_, Sign::kAtLeast, z_, 0.003);
    add(Form::kFactor, z_, Sign::kAtLeast, x_ * y_, 0.006);
    add(Form::kPlain, x_ + y_, Sign::kEqual, z_, 0.004);
    add(Form::kPlain, x_ * y_, Sign::kEqual, z_, 0.004);
    add_multiple(z_, x_ * y_, 0.04);
    add_multiple(x_ * y_, z_, 0.015);
    add_multiple(x_ + y_, z_, 0.003);
    add_multiple(x_ * y_, z_ * w_, 0.015);
    add_multiple(w_, x_ * y_ * z_, 0.003);
    for (const Polynomial& total : {x_ * y_ * z_ * w_, x_ + y_ + z_ + w_, (x_ * y_) + (z_ * w_)})
      add(Form::kOffset, total, Sign::kAtMost, 0, 0.005);
    add(Form::kOffset, x_ * y_, Sign::kAtMost, z_ * w_, 0.004);
    add(Form::kOffset, x_ + y_, Sign::kAtMost, z_ + w_, 0.003);
    add(Form::kOffset, x_ + y_ + z_, Sign::kAtMost, w_, 0.004);
    add(Form::kOffset, x_ * y_ * z_, Sign::kAtMost, w_, 0.003);
  }

  Polynomial x_ = Polynomial::variable(0);
  Polynomial y_ = Polynomial::variable(1);
  Polynomial z_ = Polynomial::variable(2);
  Polynomial w_ = Polynomial::variable(3);
};

}  // namespace

const std::vector<std::shared_ptr<const TermShape>>& usual_shapes() {
  static const ShapeList kList;
  return kList.shapes;
}

}  // namespace querist::constraints
