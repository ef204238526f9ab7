package io.lakehouse.storage.memory;

enum UnlimitedAccount implements MemoryAccount {
    INSTANCE;

    @Override
    public boolean tryReserve(long bytes) {
        return true;
    }

    @Override
    public void reserve(long bytes) {}

    @Override
    public void release(long bytes) {}
}
