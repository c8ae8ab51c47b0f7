#include "pierule/core/moves.hpp"

namespace pierule {

MoveList& spare_list(int capacity) {
  thread_local MoveList list(0);
  if (list.capacity() < capacity) list = MoveList(capacity);
  list.clear();
  return list;
}

}  // namespace pierule
