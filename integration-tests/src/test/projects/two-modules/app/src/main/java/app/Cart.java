package app;

import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import store.Store;

class Cart {
  private final Mutex<int[]> cart = Store.ORDER.mutex("cart", new int[1]);

  void add(Store store) {
    try (Guard<int[]> guard = cart.lock()) {
      store.take();
    }
  }
}
