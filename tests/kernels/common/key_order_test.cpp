#include "kernels/common/key_order.hpp"

#include "tests/support/keys.hpp"

namespace hopsort::testing {
namespace {

template <class T>
class KeyOrderTest : public ::testing::Test {};
TYPED_TEST_SUITE(KeyOrderTest, KeyTypes);

TYPED_TEST(KeyOrderTest, CodesOrderAsKeysDoAndKeepEveryBit) {
  using T = TypeParam;
  const auto keys = awkward_keys<T>(600, 1);
  const auto tied = [](T key) { return key_order<T>().encode_with_ties(std::bit_cast<CodeOf<T>>(key)); };
  for (const T a : keys) {
    ASSERT_EQ(std::bit_cast<BitsOf<T>>(decode_key<T>(encode_key(a))), std::bit_cast<BitsOf<T>>(a));
    for (const T b : keys) {
      ASSERT_EQ(encode_key(a) < encode_key(b), less_in_total(a, b)) << a << ' ' << b;
      ASSERT_EQ(tied(a) < tied(b), less_with_ties(a, b)) << a << ' ' << b;
    }
  }
}

}  // namespace
}  // namespace hopsort::testing
