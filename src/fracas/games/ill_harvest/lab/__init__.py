"""The lab's part for Land of Ill Harvest."""
