package metastore

// waitForLock is F_OFD_SETLKW of sys/fcntl.h.
const waitForLock = 91
