import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Hangs, on purpose. See docs/tutorial-explain-a-hang.md. */
public class Invoices {
  static final ExecutorService POOL = Executors.newFixedThreadPool(1);

  static String render(int net) throws Exception {
    System.out.println("rendering");
    int tax = POOL.submit(() -> net / 5).get();
    return "total: " + (net + tax);
  }

  public static void main(String[] args) throws Exception {
    System.out.println(POOL.submit(() -> render(100)).get());
    POOL.shutdown();
  }
}
