package io.lakehouse.planner.optimizer.join;

/** An order in which to join a set of a {@link JoinGraph}'s inputs. */
sealed interface JoinTree {
    /** The inputs that it joins, as a bit mask. */
    long inputs();

    double rows();

    double cost();

    /** One input. */
    record Leaf(int input, double rows) implements JoinTree {
        @Override
        public long inputs() {
            return 1L << input;
        }

        @Override
        public double cost() {
            return 0;
        }
    }

    /** A join whose {@code build} side is the smaller. */
    record Branch(JoinTree probe, JoinTree build, long inputs, double rows, double cost) implements JoinTree {}
}
