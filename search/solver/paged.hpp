#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace pierule::solver {

/// The bytes that are left of a memory budget.
class Allowance {
 public:
  explicit Allowance(std::size_t bytes) : left_(bytes) {}

  std::size_t left() const { return left_; }

  /// Throws `std::bad_alloc`, so a spent budget and a full machine are handled alike.
  void take(std::size_t bytes) {
    if (bytes > left_) throw std::bad_alloc();
    left_ -= bytes;
  }
  void give_back(std::size_t bytes) { left_ += bytes; }

 private:
  std::size_t left_;
};

/// An array that is charged to an allowance. It grows by pages, so it never holds an old and a new
/// copy of itself at once, and one array's pages serve the next.
template <class T>
class Paged {
  static constexpr std::size_t per_page = std::bit_floor(std::size_t{32 * 1024} / sizeof(T));
  using Page = std::array<T, per_page>;

 public:
  /// With its pointer and the allocator's own header.
  static constexpr std::size_t page_bytes = sizeof(Page) + 128;
  static constexpr std::size_t fitting(std::size_t bytes) { return bytes / page_bytes * per_page; }

  explicit Paged(Allowance& allowance) : allowance_(allowance) {}
  Paged(Allowance& allowance, std::size_t size) : Paged(allowance) { grow_to(size); }
  Paged(const Paged&) = delete;
  Paged& operator=(const Paged&) = delete;
  ~Paged() { clear(); }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t i) { return (*pages_[i / per_page])[i % per_page]; }
  const T& operator[](std::size_t i) const { return (*pages_[i / per_page])[i % per_page]; }

  /// New elements are value-initialised.
  void grow_to(std::size_t size) {
    while (pages_.size() * per_page < size) {
      allowance_.take(page_bytes);
      pages_.push_back(std::make_unique<Page>());
    }
    size_ = size;
  }

  void push_back(const T& value) {
    grow_to(size_ + 1);
    (*this)[size_ - 1] = value;
  }

  void clear() {
    allowance_.give_back(pages_.size() * page_bytes);
    pages_.clear();
    size_ = 0;
  }

 private:
  Allowance& allowance_;
  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t size_ = 0;
};

}  // namespace pierule::solver
