package shop;

import dev.interlock.metrics.InterlockMeterBinder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class Application {
  @Bean
  InterlockMeterBinder interlockMetrics() {
    return new InterlockMeterBinder();
  }

  public static void main(String[] args) {
    SpringApplication.run(Application.class, args);
  }
}
