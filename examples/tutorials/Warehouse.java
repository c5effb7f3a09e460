import dev.interlock.lock.LockOrder;
import dev.interlock.lock.Mutex;
import dev.interlock.lock.RwLock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Breaks its own lock order, on purpose. See docs/tutorial-order-locks.md. */
public class Warehouse {
  static final LockOrder ORDER = LockOrder.of("stock > ledger");

  /** No count is negative. */
  final RwLock<Map<String, Integer>> stock = ORDER.rwLock("stock", new HashMap<>());

  /** Has a line for every change of the stock, in the order of the changes. */
  final Mutex<List<String>> ledger = ORDER.mutex("ledger", new ArrayList<>());

  void receive(String item) {
    stock.runWrite(counts -> {
      counts.merge(item, 1, Integer::sum);
      ledger.run(lines -> lines.add("received " + item));
    });
  }

  int count(String item) {
    return stock.withRead(counts -> counts.getOrDefault(item, 0));
  }

  void audit(String item) {
    ledger.run(lines -> lines.add("counted " + count(item) + " " + item));
  }

  public static void main(String[] args) {
    Warehouse warehouse = new Warehouse();
    warehouse.receive("tea");
    warehouse.audit("tea");
    System.out.println("audited");
  }
}
