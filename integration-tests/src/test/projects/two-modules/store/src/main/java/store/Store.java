package store;

import dev.interlock.lock.LockOrder;
import dev.interlock.lock.Mutex;
import dev.interlock.point.YieldPoint;

public class Store {
  public static final LockOrder ORDER = LockOrder.of("stock > cart");
  static final YieldPoint TAKEN = YieldPoint.of("store::take::after_update");

  private final Mutex<int[]> stock = ORDER.mutex("stock", new int[1]);

  public void take() {
    stock.run(count -> count[0]--);
  }

  public void sell() {
    take();
    TAKEN.block();
  }
}
