package shop;

import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.watchdog.Watchdog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class Stock {
  private final Mutex<List<String>> items = Mutex.of("stock", new ArrayList<>());

  @GetMapping("/restock")
  boolean restock() {
    try (Guard<List<String>> guard = items.lock()) {
      return guard.get().add("tea");
    }
  }

  /** The metrics need no watchdog. This shows that one runs on Spring Boot's library versions. */
  @GetMapping("/watch")
  String watch() throws IOException {
    return "port " + Watchdog.builder().start().port();
  }
}
