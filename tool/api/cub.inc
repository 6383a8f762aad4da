// Written by generate.py: the structs of cub whose functions return a status, in strcmp order.
// clang-format off
ALGORITHM(DeviceAdjacentDifference) ALGORITHM(DeviceBatchedTopK) ALGORITHM(DeviceCopy)
ALGORITHM(DeviceFind) ALGORITHM(DeviceFor) ALGORITHM(DeviceHistogram) ALGORITHM(DeviceMemcpy)
ALGORITHM(DeviceMerge) ALGORITHM(DeviceMergeSort) ALGORITHM(DevicePartition)
ALGORITHM(DeviceRadixSort) ALGORITHM(DeviceReduce) ALGORITHM(DeviceRunLengthEncode)
ALGORITHM(DeviceScan) ALGORITHM(DeviceSegmentedRadixSort) ALGORITHM(DeviceSegmentedReduce)
ALGORITHM(DeviceSegmentedScan) ALGORITHM(DeviceSegmentedSort) ALGORITHM(DeviceSelect)
ALGORITHM(DeviceSpmv) ALGORITHM(DeviceTopK) ALGORITHM(DeviceTransform)
