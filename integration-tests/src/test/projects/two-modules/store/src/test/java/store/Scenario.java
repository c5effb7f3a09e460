package store;

class Scenario {
  void parksASale() {
    Store.TAKEN.arm();
  }
}
