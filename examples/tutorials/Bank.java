/** Escapes a deadlock by luck of timing, on purpose. See docs/tutorial-predict-a-deadlock.md. */
public class Bank {
  static class Account {
    final int number;
    int balance = 100;

    Account(int number) {
      this.number = number;
    }
  }

  static void transfer(Account from, Account to, int amount) {
    synchronized (from) {
      synchronized (to) {
        from.balance -= amount;
        to.balance += amount;
      }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Account ann = new Account(1);
    Account bob = new Account(2);
    Thread payment = new Thread(() -> transfer(ann, bob, 30), "payment");
    Thread refund = new Thread(() -> transfer(bob, ann, 10), "refund");
    payment.start();
    Thread.sleep(500); // Refunds come later. Usually.
    refund.start();
    payment.join();
    refund.join();
    System.out.println("balances: " + ann.balance + " and " + bob.balance);
  }
}
