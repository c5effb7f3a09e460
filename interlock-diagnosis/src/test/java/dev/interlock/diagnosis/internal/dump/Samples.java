package dev.interlock.diagnosis.internal.dump;

/** One process in each format: "pay" and "refund" are deadlocked, and "report" is queued behind. */
enum Samples {
  JSTACK("""
      Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode):

      "pay" #21 prio=5 os_prio=0 cpu=1.20ms elapsed=9.1s tid=0x00007f01 nid=0x11 waiting for monitor entry  [0x00007f]
         java.lang.Thread.State: BLOCKED (on object monitor)
      \tat shop.Cart.pay(Cart.java:10)
      \t- waiting to lock <0x00000000c0000010> (a java.lang.Class for shop.Stock)
      \tat java.lang.Thread.run(java.base@17.0.15/Thread.java:840)

         Locked ownable synchronizers:
      \t- <0x00000000c0000020> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)

      "refund" #22 [18] daemon prio=5 os_prio=0 cpu=1.20ms elapsed=9.1s tid=0x00007f02 nid=18 waiting on condition  [0x00007f]
         java.lang.Thread.State: WAITING (parking)
      \tat jdk.internal.misc.Unsafe.park(java.base@17.0.15/Native Method)
      \t- parking to wait for  <0x00000000c0000020> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
      \tat java.util.concurrent.locks.LockSupport.park(java.base@17.0.15/LockSupport.java:211)
      \tat shop.Cart.refund(Cart.java:20)
      \t- locked <0x00000000c0000010> (a java.lang.Class for shop.Stock)

      "report" #23 prio=5 os_prio=0 cpu=1.20ms elapsed=9.1s tid=0x00007f03 nid=0x13 waiting for monitor entry  [0x00007f]
         java.lang.Thread.State: BLOCKED (on object monitor)
      \tat shop.Cart.report(Cart.java:30)
      \t- waiting to lock <0x00000000c0000010> (a java.lang.Class for shop.Stock)

      "VM Thread" os_prio=0 cpu=1.20ms elapsed=9.1s tid=0x00007f04 nid=0x14 runnable

      JNI global refs: 6, weak refs: 0
      """),
  JSTACK_WITHOUT_OWNERS(JSTACK.text.replaceAll("\n +Locked ownable.*\n.*\n", "") + """

      Found one Java-level deadlock:
      =============================
      "pay":
        waiting to lock monitor 0x00007f99 (object 0x00000000c0000010, a java.lang.Class),
        which is held by "refund"
      "refund":
        waiting for ownable synchronizer 0x00000000c0000020, (a java.util.concurrent.locks.ReentrantLock$NonfairSync),
        which is held by "pay"

      Java stack information for the threads listed above:
      ===================================================
      "pay":
      \tat shop.Cart.pay(Cart.java:10)
      \t- waiting to lock <0x00000000c0000010> (a java.lang.Class for shop.Stock)
      """),
  WITHOUT_STATES("""
      "pay" prio=5 tid=0x01 nid=0x11 waiting for monitor entry [42f..42d]
      \tat shop.Cart.pay(Cart.java:10)
      \t- waiting to lock <0x10> (a shop.Stock)
      \t- locked <0x20> (a shop.Till)
      "refund" prio=5 tid=0x02 nid=0x12 waiting for monitor entry [42f..42d]
      \tat shop.Cart.refund(Cart.java:20)
      \t- waiting to lock <0x20> (a shop.Till)
      \t- locked <0x10> (a shop.Stock)
      "report" prio=5 tid=0x03 nid=0x13 waiting for monitor entry [42f..42d]
      \tat shop.Cart.report(Cart.java:30)
      \t- waiting to lock <0x10> (a shop.Stock)
      "VM Thread" prio=5 tid=0x04 nid=0x14 runnable
      """),
  THREAD_INFO("""
      "pay" prio=5 Id=21 BLOCKED on shop.Stock@10 owned by "refund" Id=22
      \tat app//shop.Cart.pay(Cart.java:10)
      \t-  blocked on shop.Stock@10
      \t...

      "refund" daemon prio=5 Id=22 WAITING on shop.Gate$Sync@20 owned by "pay" Id=21
      \tat java.base@17.0.15/java.util.concurrent.locks.LockSupport.park(LockSupport.java:211)
      \tat app//shop.Cart.refund(Cart.java:20)

      "report" Id=23 BLOCKED on shop.Stock@10 owned by "refund" Id=22 (in native)
      \tat shop.Cart.report(Cart.java:30)
      """),
  ACTUATOR_TEXT("""
      "pay" - Thread t@21
         java.lang.Thread.State: BLOCKED
      \tat app//shop.Cart.pay(Cart.java:10)
      \t- waiting to lock <10> (a shop.Stock) owned by "refund" t@22

         Locked ownable synchronizers:
      \t- Locked <20> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)

      "refund" - Thread t@22
         java.lang.Thread.State: WAITING
      \tat java.base@17.0.15/jdk.internal.misc.Unsafe.park(Native Method)
      \t- parking to wait for <20> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
      \tat app//shop.Cart.refund(Cart.java:20)

      "report" - Thread t@23
         java.lang.Thread.State: BLOCKED on shop.Stock@10 owned by: refund
      \tat app//shop.Cart.report(Cart.java:30)
      """),
  DROPWIZARD("""
      "pay" id=21 state=BLOCKED
          - waiting to lock <0x00000010> (a shop.Stock)
          owned by refund id=22
          at shop.Cart.pay(Cart.java:10)

      "refund" id=22 in BLOCKED on lock=shop.Till@20
           owned by pay Id=21
          at shop.Cart.refund(Cart.java:20)

      "report" id=23 state=BLOCKED
          - waiting to lock <0x00000010> (a shop.Stock)
          at shop.Cart.report(Cart.java:30)
      """),
  OPENJ9("""
      3XMTHREADINFO      "pay" J9VMThread:0x01, omrthread_t:0x7f01, java/lang/Thread:0xe1, state:B, prio=5
      3XMTHREADBLOCK     Blocked on: shop/Stock@0x00000010 Owned by: "refund" (J9VMThread:0x02, java/lang/Thread:0xe2)
      4XESTACKTRACE                at shop/Cart.pay(Cart.java:10(Compiled Code))
      5XESTACKTRACE                   (entered lock: shop/Till@0x00000020, entry count: 1)
      3XMTHREADINFO      "refund" J9VMThread:0x02, omrthread_t:0x7f02, java/lang/Thread:0xe2, state:B, prio=5
      3XMTHREADBLOCK     Blocked on: shop/Till@0x00000020 Owned by: "pay" (J9VMThread:0x01, java/lang/Thread:0xe1)
      4XESTACKTRACE                at shop/Cart.refund(Cart.java:20)
      3XMTHREADINFO      "report" J9VMThread:0x03, omrthread_t:0x7f03, java/lang/Thread:0xe3, state:B, prio=5
      3XMTHREADBLOCK     Blocked on: shop/Stock@0x00000010 Owned by: "refund" (J9VMThread:0x02, java/lang/Thread:0xe2)
      4XESTACKTRACE                at shop/Cart.report(Cart.java:30)
      """),
  JROCKIT("""
      "pay" id=21 idx=0x4 tid=101 prio=5 alive, in native, blocked
          -- Blocked trying to get lock: shop/Stock@0x10[fat lock]
          at shop/Cart.pay(Cart.java:10)
          ^-- Holding lock: shop/Till@0x20[thin lock]
      "refund" id=22 idx=0x8 tid=102 prio=5 alive, in native, blocked
          -- Blocked trying to get lock: shop/Till@0x20[thin lock]
          at shop/Cart.refund(Cart.java:20)
          ^-- Holding lock: shop/Stock@0x10[fat lock]
      "report" id=23 idx=0xc tid=103 prio=5 alive, in native, blocked
          -- Blocked trying to get lock: shop/Stock@0x10[fat lock]
          at shop/Cart.report(Cart.java:30)
      """),
  JCMD_PLAIN("""
      4242
      2025-01-01T00:00:00Z
      25.0.3+9

      #21 "pay" virtual BLOCKED 2025-01-01T00:00:00Z
          at shop.Cart.pay(Cart.java:10)
          - locked <shop.Till@20>
          - waiting to lock <shop.Stock@10>

      #22 "refund" BLOCKED 2025-01-01T00:00:00Z
          at shop.Cart.refund(Cart.java:20)
          - locked <shop.Stock@10>
          - lock is eliminated
          - waiting to lock <shop.Till@20>

      #23 "report" virtual BLOCKED 2025-01-01T00:00:00Z
          at shop.Cart.report(Cart.java:30)
          - waiting to lock <shop.Stock@10>
      """),
  JCMD_JSON("""
      {
        "threadDump": {
          "processId": "4242",
          "threadContainers": [
            {"container": "<root>", "threads": [
              {"tid": "21", "name": "pay", "state": "BLOCKED", "blockedOn": "shop.Stock@10",
               "stack": ["shop.Cart.pay(Cart.java:10)", "java.base\\/java.lang.Thread.run(Thread.java:1474)"],
               "monitorsOwned": [{"depth": 0, "locks": [null, "shop.Till@20"]}]}
            ]},
            {"container": "java.util.concurrent.ThreadPerTaskExecutor@7", "threads": [
              {"tid": "22", "name": "refund", "virtual": true, "state": "BLOCKED", "blockedOn": "shop.Till@20",
               "stack": ["shop.Cart.refund(Cart.java:20)"],
               "monitorsOwned": [{"depth": 0, "locks": ["shop.Stock@10"]}]},
              {"tid": "23", "name": "report", "state": "BLOCKED", "blockedOn": "shop.Stock@10",
               "stack": ["shop.Cart.report(Cart.java:30)"]}
            ]}
          ]
        }
      }
      """),
  ACTUATOR_JSON("{\"threads\":[" + springThreads() + "]}"),
  ACTUATOR_BARE_ARRAY("[" + springThreads() + "]");

  final String text;

  Samples(String text) {
    this.text = text;
  }

  private static String springThreads() {
    String thread = """
        {"threadName":"%s","threadId":%d,"lockName":"%s","lockOwnerId":%d,"lockOwnerName":null,\
        "threadState":"BLOCKED","stackTrace":[{"methodName":"%1$s","fileName":"Cart.java",\
        "lineNumber":%d,"className":"shop.Cart"}],"lockedMonitors":[],"lockInfo":{"a":1}}""";
    return String.join(
        ",",
        thread.formatted("pay", 21, "shop.Stock@10", 22, 10),
        thread.formatted("refund", 22, "shop.Till@20", 21, 20),
        thread.formatted("report", 23, "shop.Stock@10", 22, 30));
  }
}
